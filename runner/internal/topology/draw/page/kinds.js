// Each family of kinds has a colour in graph.css and an icon on a 16 by 16 grid. Their order is the
// order in which they read from left to right, which settles the way a cycle is drawn.
const FAMILIES = [
  {
    name: "delivery", title: "Delivery", icon: "M8 2v8M5 7l3 3 3-3M2.5 10.5v3h11v-3",
    kinds: /^(Helm\w+|Kustomization|(Git|OCI)Repository|Bucket|\w*Artifact\w*|Application(Set)?|AppProject|\w*AnalysisTemplate|Experiment)$/,
  },
  {
    name: "monitoring", title: "Monitoring", icon: "M1.5 8.5h3l2-5.5 3 10 2-4.5h3",
    kinds: /^(\w+Monitor|Probe|PrometheusRule|AlertmanagerConfig|ScrapeConfig)$/,
  },
  {
    name: "traffic", title: "Traffic", icon: "M2.5 5h11l-2.5-2.5M13.5 11h-11l2.5 2.5",
    kinds: /^(Service(Entry)?|Ingress(Class)?|Gateway(Class)?|\w*Route|VirtualService|DestinationRule|Sidecar|Endpoints|EndpointSlice|APIService|\w+WebhookConfiguration)$/,
  },
  {
    name: "policy", title: "Scaling and policy", icon: "M8 1.8l5.2 2v4c0 3.2-2.2 5.3-5.2 6.4-3-1.1-5.2-3.2-5.2-6.4v-4z",
    kinds: /^(\w+Autoscaler|Scaled(Object|Job)|PodDisruptionBudget|\w+Policy|ResourceQuota|LimitRange|PriorityClass)$/,
  },
  {
    name: "workloads", title: "Workloads", icon: "M8 1.8l5.5 3.1v6.2L8 14.2l-5.5-3.1V4.9zM2.5 4.9L8 8l5.5-3.1M8 8v6.2",
    kinds: /^(Deployment(Config)?|(Stateful|Daemon|Replica)Set|ReplicationController|Rollout|(Cron)?Job|Pod(Template)?|Prometheus(Agent)?|Alertmanager|ThanosRuler)$/,
  },
  {
    name: "config", title: "Configuration", icon: "M3.5 2h6l3 3v9h-9zM6 8h4M6 11h4",
    kinds: /^(ConfigMap|\w*Secret(Store|ProviderClass)?|Certificate|(Cluster)?Issuer)$/,
  },
  {
    name: "storage", title: "Storage", icon: "M3 4.2c0-2.8 10-2.8 10 0s-10 2.8-10 0v7.6c0 2.8 10 2.8 10 0V4.2",
    kinds: /^(PersistentVolume(Claim)?|StorageClass|VolumeSnapshot\w*)$/,
  },
  {
    name: "access", title: "Access", icon: "M8 2.2a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4zM2.8 13.8c.6-5 9.8-5 10.4 0",
    kinds: /^(ServiceAccount|(Cluster)?Role(Binding)?)$/,
  },
  { name: "other", title: "Other", icon: "M3 3h10v10H3z", kinds: /(?:)/ },
];

const familyOf = (kind) => FAMILIES.find((family) => family.kinds.test(kind));

function plural(kind) {
  if (/[^aeiou]y$/.test(kind)) return `${kind.slice(0, -1)}ies`;
  return /ss$/.test(kind) ? `${kind}es` : kind.replace(/s?$/, "s");
}

