# Manifests that the server accepts once it has crds.yaml.
- {apiVersion: garden.example.com/v1, kind: Greenhouse, spec: {climate: Arid}}
- apiVersion: garden.example.com/v1
  kind: Greenhouse
  spec:
    climate: Tropical
    panes: 40
    humidity: 0.8
    lumens: 3000000
    ventWidth: 25%
    caretaker: null
    shading: Cloth
    frost_alarm: true
    seasons: [spring, winter]
    irrigation: {litresPerHour: 2}
    beds: [{crop: basil, depth: null, soil: loam, grid: [[1, 2], [3]]}, {crop: mint, depth: 30}]
  status: {phase: Ready}
- {apiVersion: garden.example.com/v1beta1, kind: Greenhouse, spec: {weather: dry, windows: 4}}
- apiVersion: garden.example.com/v1
  kind: SeedBank
  curator: storefront
  spec:
    tags: {grown_in: clay, example.com/batch: "7"}
    quotas: {beans: 5, peas: 10%}
    viability: {beans: Good}
    loose: {count: 1, word: two}
    shelves: {top: {capacity: 10, chilled: null}}
    notes: [free, {form: 1}]
    extras: {deep: {any_key: [1, two]}}
    sealed: {}
    supplier: {company: example, phone: none, contract: {years: 2}}
    ledger: [{amount: 1.5, memo: beans}]
- apiVersion: tools.example.com/v1alpha1
  kind: Planter
  spec:
    interval: 5
    resource: {apiVersion: tools.example.com/v1, kind: Shed, metadata: {name: inner}, holds: [rake]}
    template: {apiVersion: v1, kind: ConfigMap, metadata: {name: inner, labels: {app: shop}}, data: {crop: basil}}
  status: {outcome: Planted}
- {apiVersion: tools.example.com/v1alpha1, kind: Planter, spec: {schedule: daily}}
- {apiVersion: tools.example.com/v1, kind: Shed, spec: {holds: [rake, {spade: 2}]}, colour: green}
