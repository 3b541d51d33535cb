"""Buys the verdicts that are missing, and files each readable one under the key that the scorer asks for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pipeline.calls.caller import Listener, open_caller
from pipeline.calls.request_keys import canonical_model, with_system_prompt
from pipeline.calls.stored import Call, StoredCalls
from pipeline.checkers.judged.parsing import read_decisions
from pipeline.checkers.judged.points import points_of
from pipeline.checkers.judged.prompt import messages_for, schema_for, verdict_key
from pipeline.checkers.judged.replies import Unreadable
from pipeline.judge.model import Answer, Judge
from pipeline.keys import hash_json
from pipeline.records.chat import ChatRequest
from pipeline.store.rows import now


class Found(NamedTuple):
    """What the cache has for one answer."""

    key: str  # as the scorer asks for it
    reply_key: str | None = None  # of a readable reply
    verdict: str | None = None  # that reply's text
    next_call: Call | None = None  # A further try has a key of its own, so no reply is ever replaced.
    fault: str | None = None  # why the newest reply is unreadable
    is_cut_off: bool = False


class CriteriaJudge(Judge):
    @property
    def name(self) -> str:
        return canonical_model(self.settings.config)

    @cached_property
    def identity(self) -> dict[str, Any]:
        """As a run stores it. The token cap is no part of it: raising that only lets more verdicts finish."""
        config = self.settings.config
        uncapped = self.model.as_stored_with(max_tokens=0)
        return {
            "provider": config.provider,
            "model": self.name,
            "revision": self.model.revision,
            "hash": hash_json([uncapped.hash, config.seed, config.system_prompt or None]),
        }

    def missing(self, answers: Sequence[Answer], stored: StoredCalls | None = None) -> list[Call]:
        founds = self._look_up(answers, stored)
        wanted = {found.key: found.next_call for found in founds if not (found.verdict and self.settings.is_resumed)}
        return [call for call in wanted.values() if call]

    def buy(self, answers: Sequence[Answer], listener: Listener) -> None:
        with open_caller(self.workspace, self.model, self.settings.pacing, "judge") as caller:
            caller.replies(self.missing(answers, caller.stored), listener)
            self.stopped = caller.stopped

    def file(self, answers: Sequence[Answer]) -> list[Found]:
        """Takes in every stored reply, those of a command that was killed included."""
        founds, table = self._look_up(answers), self.workspace.criteria_links
        links = self._links()
        new = {found.key: found.reply_key for found in founds if found.reply_key not in (None, links.get(found.key))}
        rows = [{"key": key, "reply_key": reply_key, "created_at": now()} for key, reply_key in new.items()]
        table.append(table.frame(rows))
        return founds

    def _links(self) -> dict[str, str]:
        return dict(self.workspace.criteria_links.index("reply_key").select("key", "reply_key").iter_rows())

    def _look_up(self, answers: Sequence[Answer], stored: StoredCalls | None = None) -> list[Found]:
        stored = stored or StoredCalls(self.workspace, self.workspace.verdicts, self.model)
        links = self._links()
        return [self._find(answer, stored, links) for answer in answers]

    def _find(self, answer: Answer, stored: StoredCalls, links: dict[str, str]) -> Found:
        config, messages, points = self.settings.config, messages_for(*answer), points_of(answer.task)
        found = Found(verdict_key(self.identity, messages))
        if (filed := links.get(found.key)) and (reply := stored.get(filed)):
            found = found._replace(reply_key=filed, verdict=reply.content)
            if self.settings.is_resumed:
                return found
        schema = schema_for(answer.task) if self.settings.is_structured else None
        call = Call(ChatRequest(with_system_prompt(config, messages), config.seed, schema))
        while reply := stored.get(key := stored.key(call)):
            try:
                read_decisions(reply.content, points)
                found = found._replace(reply_key=key, verdict=reply.content)
            except Unreadable as error:
                fault = "the judge refused" if reply.status == "refused" else str(error)
                found = found._replace(fault=fault, is_cut_off=reply.finish_reason == "length")
            call = call._replace(repeat_index=call.repeat_index + 1)
        return found._replace(next_call=call)
