"""One try at a request, and the one rule set for what comes back. The caller decides on further tries."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pipeline.errors import RequestFailed, WrongModel
from pipeline.inputs.values import as_amount, as_object
from pipeline.providers.adapting import Refused
from pipeline.providers.bodies import unreadable
from pipeline.providers.clients import Client
from pipeline.providers.problems import Cause, Problem, find_problem, first_choice
from pipeline.providers.transport import Response
from pipeline.providers.waits import header_number
from pipeline.records.chat import ADAPTED, ChatRequest, Reply
from pipeline.terminal import warn

if TYPE_CHECKING:
    from pipeline.providers.server import ServerProvider

_MOST_ADAPTATIONS = 12
_MAY_BE_OUR_SETTING = (Cause.SETTING, Cause.REQUEST, Cause.CONTEXT)
_KIND_OF_CAUSE = {Cause.CONTEXT: "context", Cause.NO_TOOLS: "no_tools", Cause.BAD_TOOL_CALL: "bad_tool_call"}
_KIND_OF_STATUS = {402: "rate_limit", 429: "rate_limit", 502: "outage", 503: "outage", 529: "outage"}
_GATEWAY_TIMEOUTS = (504, 524)  # the model behind the gateway may have gone on


@dataclass
class ServerSession:
    provider: "ServerProvider"
    client: Client

    async def chat(self, request: ChatRequest) -> Reply:
        """A request that is refused for one of our settings costs nothing, so it is sent again without."""
        provider, settings, refusals = self.provider, self.provider.settings, 0
        for _ in range(_MOST_ADAPTATIONS):
            sent, joiner = settings.for_request(request, refusals), provider.joiner()
            path, body = provider.chat_call(request, sent)
            response = await provider.transport.exchange(self.client, path, body, provider.config.timeout_s, joiner)
            problem = find_problem(response)
            has_output = joiner.has_output or bool(first_choice(as_object(response.data)))
            if not problem or has_output or problem.cause not in _MAY_BE_OUR_SETTING:
                break
            try:
                settings.learn(problem, sent)
            except Refused as refused:
                raise provider.setup_error(problem, str(refused)) from None
            refusals += problem.cause is Cause.CONTEXT and settings.for_request(request, refusals) == sent
            if settings.for_request(request, refusals) == sent:
                break
        reply = self._despite(problem, has_output) if problem else self._read(response)
        changes = settings.changes(request, sent)
        return replace(
            reply,
            raw=response.text,
            metadata={**reply.metadata, ADAPTED: changes} if changes else reply.metadata,
            native=reply.native if request.tools or request.is_conversation else None,
        )

    def _read(self, response: Response) -> Reply:
        provider = self.provider
        if not isinstance(response.data, dict):
            raise unreadable(f"The reply is not a JSON object: {provider.transport.quote(response.text) or 'blank'}")
        reply = provider.read_reply(response.data)
        if reply.actual_model and not provider.is_own_name(reply.actual_model):
            answered = provider.transport.quote(reply.actual_model)
            raise WrongModel(
                f"Asked {provider.where} for '{provider.config.model}', but '{answered}' answered. Load the right "
                f"model, or ask for '{answered}'. If the first is only an alias, give the second as --revision."
            )
        if reply.cost_usd is None and (header := response.headers.get("x-litellm-response-cost")):
            # A stream's headers leave before its cost is known, and say 0.
            return replace(reply, cost_usd=as_amount(header_number(header)) or None)
        return reply

    def _despite(self, problem: Problem, has_output: bool) -> Reply:
        """Three kinds of error are results: they say something about the model."""
        provider, message = self.provider, self.provider.describe(problem)
        metadata = {"error": message}
        if problem.cause is Cause.MODERATION:
            if not provider.has_blocked:
                provider.has_blocked = True
                warn(
                    f"a question was blocked, and counts as refused. Repeated flags can restrict the account. {message}"
                )
            return Reply("", "refused", finish_reason="content_filter", metadata=metadata)
        if problem.cause is Cause.REPETITION:
            return Reply("", "aborted", metadata=metadata)
        if problem.cause is Cause.CAP_REACHED:
            return Reply("", finish_reason="length", metadata=metadata)
        if problem.cause not in (Cause.PASSING, Cause.REQUEST, *_KIND_OF_CAUSE):
            raise provider.setup_error(problem)
        is_passing = problem.cause is Cause.PASSING
        # A server that has begun to answer has not turned the request away, so its tries are counted.
        kind = _KIND_OF_STATUS.get(problem.status) if is_passing and not has_output else None
        raise RequestFailed(
            kind or _KIND_OF_CAUSE.get(problem.cause, "http"),
            message + (f" It asks for a wait of {problem.wait_s:.0f} s." if problem.wait_s else ""),
            may_be_billed=has_output or problem.status in _GATEWAY_TIMEOUTS or problem.cause is Cause.BAD_TOOL_CALL,
            is_passing=is_passing,
            wait_s=problem.wait_s,
        )
