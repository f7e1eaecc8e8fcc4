apiVersion: v1
kind: Service
metadata: {name: web, annotations: {service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Auto}}
spec:
  type: ClusterIP
  selector: {app: web}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ports:
    - {name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: kubernetes.io/h2c}
    - {name: dns, port: 80, targetPort: 5353, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: db}, ipFamilyPolicy: SingleStack, ipFamilies: [IPv4]}
---
apiVersion: v1
kind: Service
metadata: {name: dual-stack}
spec:
  clusterIP: 10.96.0.50
  clusterIPs: [10.96.0.50, "fd00:96::50"]
  ipFamilies: [IPv4, IPv6]
  ipFamilyPolicy: RequireDualStack
  externalIPs: [192.0.2.10]
  externalTrafficPolicy: Cluster
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: node-port}
spec:
  type: NodePort
  sessionAffinity: None
  ports: [{name: http, port: 80, nodePort: 30080}, {name: https, port: 443, nodePort: 30443}]
---
apiVersion: v1
kind: Service
metadata: {name: balanced}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/internal
  loadBalancerIP: 192.0.2.20
  loadBalancerSourceRanges: [10.0.0.0/8]
  allocateLoadBalancerNodePorts: false
  externalTrafficPolicy: Local
  healthCheckNodePort: 31000
  ports: [{port: 443, protocol: SCTP}]
---
apiVersion: v1
kind: Service
metadata: {name: annotated, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: 10.0.0.0/8}}
spec: {type: LoadBalancer, ports: [{port: 443}]}
---
apiVersion: v1
kind: Service
metadata: {name: external}
spec: {type: ExternalName, externalName: db.example.com}
---
apiVersion: v1
kind: Endpoints
metadata: {name: db}
subsets:
  - addresses: [{ip: 10.0.0.7, hostname: db-0, nodeName: node-1, targetRef: {kind: Pod, name: db-0}}]
    notReadyAddresses: [{ip: "2001:db8::7"}]
    ports: [{name: sql, port: 5432, protocol: TCP, appProtocol: postgresql}, {name: metrics, port: 9187}]
  - addresses: [{ip: 10.0.0.8}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1, labels: {kubernetes.io/service-name: db}}
addressType: IPv4
endpoints:
  - addresses: [10.0.0.7]
    conditions: {ready: true}
    hostname: db-0
    nodeName: node-1
    zone: east
    deprecatedTopology: {rack: a}
    hints: {forZones: [{name: east}], forNodes: [{name: node-1}]}
ports: [{name: sql, port: 5432, protocol: TCP, appProtocol: postgresql}, {port: 9187}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-2}
addressType: IPv6
endpoints: [{addresses: ["2001:db8::7"]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-3}
addressType: FQDN
endpoints: [{addresses: [db.example.com]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, annotations: {kubernetes.io/ingress.class: nginx}}
spec:
  ingressClassName: nginx
  tls: [{hosts: [shop.example.com, "*.example.com"], secretName: shop-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /cart, pathType: Prefix, backend: {service: {name: cart, port: {number: 80}}}}
          - {path: /, pathType: Exact, backend: {service: {name: web, port: {name: http}}}}
    - host: "*.example.com"
      http:
        paths:
          - {path: /static, pathType: ImplementationSpecific, backend: {resource: {apiGroup: example.com, kind: Bucket, name: static}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: fallback}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec:
  controller: example.com/nginx
  parameters: {apiGroup: example.com, kind: Settings, name: nginx, scope: Namespace, namespace: ingress}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: cloud}
spec: {controller: example.com/cloud, parameters: {kind: Settings, name: cloud, scope: Cluster}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {matchLabels: {app: web}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [proxy]}]}
          namespaceSelector: {matchLabels: {team: edge}}
        - ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: "2001:db8::/32", except: ["2001:db8:1::/48"]}}]
      ports: [{port: 1000, endPort: 2000, protocol: UDP}]
