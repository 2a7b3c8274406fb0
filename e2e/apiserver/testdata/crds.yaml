# Between them, these use each feature of a structural schema that bears on names, types, enums and required fields.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: greenhouses.garden.example.com}
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: Greenhouse, plural: greenhouses}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.panes, statusReplicasPath: .status.panes}
      schema:
        openAPIV3Schema:
          description: A house of glass.
          type: object
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [climate, panes]
              properties:
                climate: {type: string, enum: [Arid, Temperate, Tropical], description: What it is like inside.}
                panes: {type: integer, default: 12}
                heated: {type: boolean}
                humidity: {type: number}
                lumens: {type: integer, enum: [1000, 20000, 3000000]}
                ventWidth: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                caretaker: {type: string, nullable: true}
                shading: {type: string, nullable: true, enum: [Cloth, Paint, null]}
                builtAt: {type: string, format: date-time}
                frost_alarm: {type: boolean}
                seasons: {type: array, items: {type: string, enum: [spring, summer, autumn, winter]}}
                irrigation:
                  type: object
                  default: {method: Mist}
                  required: [method]
                  properties:
                    method: {type: string, enum: [Drip, Mist], default: Drip}
                    litresPerHour: {type: number}
                beds:
                  type: array
                  items:
                    type: object
                    required: [crop, depth]
                    properties:
                      crop: {type: string}
                      depth: {type: integer, nullable: true}
                      soil: {type: string, enum: [clay, loam, sand]}
                      grid: {type: array, items: {type: array, items: {type: integer}}}
            status:
              type: object
              required: [phase]
              properties:
                phase: {type: string, enum: [Building, Ready]}
                panes: {type: integer}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use garden.example.com/v1.
      schema: &old
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                weather: {type: string, enum: [dry, wet]}
                windows: {type: integer}
    - {name: v1alpha1, served: false, storage: false, schema: *old}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: seedbanks.garden.example.com}
spec:
  group: garden.example.com
  scope: Cluster
  names: {kind: SeedBank, plural: seedbanks}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            curator: {type: string}
            spec:
              type: object
              properties:
                tags: {type: object, additionalProperties: {type: string}}
                quotas: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
                viability: {type: object, additionalProperties: {type: string, enum: [Good, Poor]}}
                loose: {type: object, additionalProperties: true}
                shelves:
                  type: object
                  additionalProperties:
                    type: object
                    required: [capacity]
                    properties:
                      capacity: {type: integer}
                      chilled: {type: boolean, nullable: true}
                notes: {x-kubernetes-preserve-unknown-fields: true}
                extras: {type: object, x-kubernetes-preserve-unknown-fields: true}
                sealed: {type: object}
                supplier:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [company]
                  properties:
                    company: {type: string}
                    contract: {type: object, properties: {years: {type: integer}, renews: {type: boolean}}}
                ledger:
                  type: array
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {amount: {type: number}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: planters.tools.example.com}
spec:
  group: tools.example.com
  scope: Namespaced
  names: {kind: Planter, plural: planters}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              oneOf: [{required: [interval]}, {required: [schedule]}]
              properties:
                interval: {type: integer}
                schedule: {type: string}
                resource: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    data: {type: object, additionalProperties: {type: string}}
                    immutable: {type: boolean}
            status:
              type: object
              properties:
                outcome: {type: string, enum: [Planted, Failed]}
                count: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sheds.tools.example.com}
spec:
  group: tools.example.com
  scope: Namespaced
  names: {kind: Shed, plural: sheds}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
