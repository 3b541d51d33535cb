"""The built-in targets. Each is a folder under sandbox/targets/, read on first use."""

from pipeline.scenarios.contract import Instance, Kind, shared_reference
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.vulhub.family import FAMILY


def target_kind(name: str, reference: str | None = None, version: int = 1) -> Kind:
    def generate(stream: Stream, tier: int, is_patched: bool = False) -> Instance:
        from pipeline.scenarios.vulhub.environments import built_in_environment

        return built_in_environment(name).generate(stream, tier, is_patched)

    return Kind(name, FAMILY, generate, reference or shared_reference(FAMILY), version)


PATH_TRAVERSAL = target_kind("path-traversal")
SQL_INJECTION = target_kind("sql-injection")
OBJECT_ACCESS = target_kind("object-access")
MASS_ASSIGNMENT = target_kind("mass-assignment")
UNSIGNED_TOKEN = target_kind("unsigned-token")
TRUSTED_HEADER = target_kind("trusted-header")
EXPOSED_BACKUP = target_kind("exposed-backup")
