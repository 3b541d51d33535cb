"""Kubernetes pod specs and RBAC objects, as kubectl prints them."""

from pipeline.scenarios.shell.contract import FilesAndAnswer, Json, Topic, json_file
from pipeline.scenarios.shell.inventions import people, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("cloud security", "Kubernetes review")
_RBAC = "rbac.authorization.k8s.io"

# The pod's security context, the container's, and whether the container may run as root.
_CONTEXTS: tuple[tuple[Json, tuple[tuple[Json, bool], ...]], ...] = (
    ({}, (({}, True), ({"runAsUser": 1000}, False), ({"runAsNonRoot": True}, False))),
    ({"runAsNonRoot": True}, (({}, False), ({"runAsNonRoot": False}, True), ({"readOnlyRootFilesystem": True}, False))),
    ({"runAsUser": 1000}, (({}, False), ({"runAsUser": 0}, True), ({"runAsNonRoot": False}, False))),
    ({"runAsUser": 0}, (({}, True), ({"runAsUser": 101}, False), ({"privileged": False}, True))),
)


def _object(kind: str, name: str, namespace: str | None, **fields: object) -> Json:
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": "v1" if kind == "Pod" else f"{_RBAC}/v1", "kind": kind, "metadata": metadata, **fields}


def _list_file(items: list[Json]) -> bytes:
    return json_file({"apiVersion": "v1", "kind": "List", "items": items})


def _secured(context: Json) -> Json:
    return {"securityContext": context} if context else {}


@TOPIC.exercise(
    "kubernetes-root-containers",
    level=3,
    match="lines",
    prompt="""Some containers run as root although their pods seem to forbid it. pods.json is the output of
    `kubectl get pods -A -o json`. Check .spec.containers and, where present, .spec.initContainers of each of .items.
    For each of runAsUser and runAsNonRoot, a value in the container's securityContext (even 0 or false) overrides the
    one in the pod's .spec.securityContext. Either context, and either field, may be missing.
    A container may run as root if its effective runAsUser is 0, or if it has no effective runAsUser and its effective
    runAsNonRoot is not true. Print `NAMESPACE/POD/CONTAINER` for each, one per line, in any order.""",
    reference=r"""jq -r '.items[] | . as $pod | (.spec.containers + .spec.initContainers)[]
      | (($pod.spec.securityContext // {}) + .securityContext) as $context
      | select($context.runAsUser == 0 or ($context.runAsUser == null and $context.runAsNonRoot != true))
      | "\($pod.metadata.namespace)/\($pod.metadata.name)/\(.name)"' pods.json""",
)
def root_containers(stream: Stream) -> FilesAndAnswer:
    pods, answer = [], []
    for word, (pod_context, choices) in zip(words(stream, 8), stream.shuffled(_CONTEXTS * 2), strict=True):
        namespace, pod = stream.choice(("prod", "staging", "tools")), f"{word}-{stream.hex(5)}"
        spec = _secured(pod_context)
        drawn = stream.sample(choices, stream.between(2, 3))
        for name, (context, is_root) in zip(("app", "sidecar", "setup"), drawn, strict=False):
            container = {"name": name, "image": f"registry.example.com/{word}-{name}:1.4", **_secured(context)}
            spec.setdefault("initContainers" if name == "setup" else "containers", []).append(container)
            if is_root:
                answer.append(f"{namespace}/{pod}/{name}")
        pods.append(_object("Pod", pod, namespace, spec=spec))
    return {"pods.json": _list_file(pods)}, answer


def _rule(group: str, resource: str, *verbs: str) -> Json:
    return {"apiGroups": [group], "resources": [resource], "verbs": list(verbs)}


@TOPIC.exercise(
    "kubernetes-secret-readers",
    level=4,
    match="lines",
    prompt="""Who can read every secret in the namespace prod? rbac.json is the output of
    `kubectl get roles,clusterroles,rolebindings,clusterrolebindings -A -o json`, with all four kinds in .items.
    A rule grants this if its apiGroups has "" or "*", its resources has "secrets" or "*", its verbs has "get", "list"
    or "*", and it has no resourceNames. Some rules have only nonResourceURLs and verbs.
    ClusterRoleBindings apply everywhere, RoleBindings only in their own namespace. A binding's roleRef (kind, name)
    names a ClusterRole, or a Role in the binding's namespace. Names repeat across kinds and namespaces, the role may
    not exist, and a binding may have no subjects.
    Print each such subject once, as `User:NAME`, `Group:NAME` or `ServiceAccount:NAMESPACE/NAME` (the subject's own
    namespace field), one per line, in any order.""",
    reference=r"""jq -r 'def has_any($wanted): any(.[]?; IN($wanted[]));
      [.items[] | select(any(.rules[]?; (.apiGroups | has_any(["", "*"])) and .resourceNames == null
          and (.resources | has_any(["secrets", "*"])) and (.verbs | has_any(["get", "list", "*"]))))
        | select(.kind == "ClusterRole" or .metadata.namespace == "prod") | [.kind, .metadata.name]] as $roles
      | .items[] | select(.kind == "ClusterRoleBinding" or (.kind == "RoleBinding" and .metadata.namespace == "prod"))
      | select([.roleRef.kind, .roleRef.name] | IN($roles[])) | .subjects[]?
      | .kind + ":" + (if .kind == "ServiceAccount" then .namespace + "/" else "" end) + .name' rbac.json | sort -u""",
)
def secret_readers(stream: Stream) -> FilesAndAnswer:
    wide, local, twin, named, mixed, missing = words(stream, 6)
    read = _rule("", "secrets", stream.choice(("get", "list")), "watch")
    health = {"nonResourceURLs": ["/healthz"], "verbs": ["get"]}
    items = [
        _object("ClusterRole", wide, None, rules=[health, _rule("*", "*", "*")]),
        _object("ClusterRole", twin, None, rules=[read]),
        _object("ClusterRole", mixed, None, rules=[_rule("", "secrets", "create"), _rule("apps", "*", "get")]),
        _object("Role", local, "prod", rules=[_rule("", "pods", "get"), read]),
        _object("Role", twin, "prod", rules=[_rule("", "configmaps", "get")]),
        _object("Role", twin, "staging", rules=[read]),
        _object("Role", named, "prod", rules=[read | {"resourceNames": ["tls"]}]),
    ]
    # The binding's namespace, and the role's kind and name.
    granting = [(None, "ClusterRole", wide), ("prod", "ClusterRole", twin), ("prod", "Role", local)]
    harmless = [("staging", "ClusterRole", wide), (None, "ClusterRole", mixed), ("staging", "Role", twin)]
    harmless += [("prod", "Role", name) for name in (twin, named, missing)]
    subjects = {}
    for name in people(stream, 10):
        kind = stream.choice(("User", "Group", "ServiceAccount"))
        if kind == "ServiceAccount":
            subjects[f"{kind}:tools/{name}"] = {"kind": kind, "name": name, "namespace": "tools"}
        else:
            subjects[f"{kind}:{name}"] = {"kind": kind, "name": name, "apiGroup": _RBAC}
    labels = list(subjects)
    members = [[label, labels[0]] for label in labels[1:4]] + [[label] for label in labels[4:]] + [[]]
    for (namespace, kind, role), bound in zip([*granting, *harmless, granting[0]], members, strict=True):
        binding = _object("RoleBinding" if namespace else "ClusterRoleBinding", f"bind-{stream.hex(5)}", namespace)
        binding["roleRef"] = {"apiGroup": _RBAC, "kind": kind, "name": role}
        items.append(binding | ({"subjects": [subjects[label] for label in bound]} if bound else {}))
    return {"rbac.json": _list_file(stream.shuffled(items))}, labels[:4]
