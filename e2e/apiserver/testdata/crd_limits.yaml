# For TestCRDLimits. Each entry is what a CRD says of its kind, and bodies that the server accepts or refuses.

- schema:
    properties:
      spec:
        type: object
        x-kubernetes-validations: [{rule: "self.mode != 'Terminate' || size(self.certificates) > 0"}]
        properties:
          mode: {type: string, default: Terminate, enum: [Terminate, Passthrough]}
          certificates: {type: array, maxItems: 4, items: {type: string}}
          timeout: {type: string, maxLength: 8, x-kubernetes-validations: [{rule: "duration(self) >= duration('1s')"}]}
  accepted: [{spec: {certificates: [a], timeout: 24h}}, {spec: {mode: Passthrough}}]
  refused:
    - spec: {mode: Terminate}
    - spec: {certificates: []}
    - spec: {mode: "", certificates: [a]}
    - spec: {certificates: [a], timeout: 1d}

- schema:
    x-kubernetes-validations: [{rule: "self.spec.size > 0"}]
    properties: {spec: {type: object, properties: {size: {type: integer}, note: {type: string}}}}
  accepted: [{spec: {size: 1}}]
  refused: [{spec: {note: a}}]

- subresources: {status: {}}
  schema:
    x-kubernetes-validations: [{rule: "!has(self.status)"}]
    properties:
      status: {type: object, x-kubernetes-validations: [{rule: has(self.ready)}], properties: {ready: {type: boolean}, phase: {type: string}}}
  accepted: [{status: {phase: Up}}]

- schema:
    properties:
      spec:
        type: object
        required: [size]
        x-kubernetes-validations: [{rule: "!(has(self.host) && has(self.address))"}]
        properties: {size: {type: integer}, host: {type: string, nullable: true, default: localhost}, address: {type: string}}
  accepted: [{spec: {size: 1, host: null, address: a}}]
  refused: [{spec: {size: 1, address: a}}, {spec: {size: null}}]

- schema:
    properties:
      spec:
        type: object
        properties:
          share: {type: number, enum: [0.5, 1]}
          enabled: {type: boolean, enum: [true]}
          port: {x-kubernetes-int-or-string: true, enum: [80, http]}
          pair: {type: object, enum: [{a: 1}], properties: {a: {type: integer}}}
          half: {type: number, minimum: 0.5, multipleOf: 1.5}
          label: {type: string, format: k8s-short-name}
          either: {x-kubernetes-preserve-unknown-fields: true, properties: {name: {type: string}}}
  accepted:
    - spec: {share: 1, enabled: true, port: 80, pair: {a: 1}, half: 4, label: a b, either: text}
    - spec: {share: 0.5, port: http, half: 0, either: {name: a, more: 1}}
  refused: [{spec: {share: 0.25}}, {spec: {enabled: false}}, {spec: {port: 81}}, {spec: {port: https}}, {spec: {half: 2.5}}]

- schema:
    oneOf: [{required: [spec]}, {required: [data]}]
    properties:
      metadata: {type: object, properties: {name: {type: string, maxLength: 6, x-kubernetes-validations: [{rule: "!self.endsWith('z')"}]}}}
      spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
      data: {type: string}
  accepted: [{data: a}, {spec: {a: 1}}]
  refused: [{data: a, spec: {}}, {data: a, metadata: {name: quiz}}, {data: a, metadata: {name: lengthy}}]

- schema:
    properties:
      spec:
        type: object
        properties:
          ports:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [port, protocol]
            items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}
  accepted: [{spec: {ports: [{port: 53}, {port: 53, protocol: UDP}]}}]
  refused: [{spec: {ports: [{port: 53}, {port: 53, protocol: TCP}]}}]
