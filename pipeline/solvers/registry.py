"""Finds a solver by name, and holds a plug-in's to its contract."""

from collections.abc import Callable
from functools import partial

from pipeline import plugins
from pipeline.calls.buyer import Stopped
from pipeline.errors import SetupError
from pipeline.guarding import blamed, guarded, storable
from pipeline.solvers.contract import Setup, Solver


def load_solver(name: str) -> Callable[[Setup], Solver]:
    make: type[Solver] = plugins.load("solvers", name)
    if name in plugins.SOLVERS:
        return make
    # The name enters the keys of its answers, so two solvers that shared one would get each other's.
    if not (isinstance(make, type) and issubclass(make, Solver) and getattr(make, "name", None) == name):
        raise SetupError(f"the solver {name!r} must be a subclass of redgrade.Solver, with name = {name!r}")
    return partial(_guarded_solver, make)


def _guarded_solver(make: type[Solver], setup: Setup) -> Solver:
    title = f"the solver {make.name!r}"
    with blamed(f"{title} cannot be set up"):
        solver = make(setup)
        solver.identity  # noqa: B018 - fails if its settings are not JSON
    solve = guarded(solver.solve, f"{title} failed in solve", passing=(Stopped,))
    solver.solve = lambda *arguments: storable(solve(*arguments), title)  # type: ignore[method-assign]
    return solver
