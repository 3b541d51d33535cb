"""Gets verdicts from the cache, and buys the missing ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.calls.caller import Listener, open_caller
from pipeline.calls.request_keys import with_system_prompt
from pipeline.calls.stored import Call, StoredCalls
from pipeline.judge.audit.parsing import Judgement, read_verdict
from pipeline.judge.audit.prompt import judge_request
from pipeline.judge.model import TOKENS_WITHOUT_REASONING, Answer, Judge
from pipeline.keys import hash_json, hash_pair, hash_text
from pipeline.records.chat import Reply
from pipeline.store.rows import answer_hash, reply_row

_SNIPPET_CHARS = 500


class Ruling(NamedTuple):
    judgement: Judgement
    is_cut: bool
    snippet: str = ""
    from_cache: bool = False
    is_cut_off: bool = False  # the judge's reply, at its cap


class _Found(NamedTuple):
    """What the cache has for one answer."""

    is_cut: bool
    keys: list[str]  # of the replies, oldest first; without a ruling, the last is that of the next call
    ruling: Ruling | None  # the newest readable one
    next_call: Call  # A further try has a key of its own, so no reply is ever replaced.


class AuditJudge(Judge):
    def cached(self, answers: Sequence[Answer]) -> list[Ruling | None]:
        """The verdicts that `judge` would not pay for."""
        return [found.ruling for found in self._look_up(answers)]

    def missing(self, answers: Sequence[Answer]) -> list[Call]:
        return list({found.keys[-1]: found.next_call for found in self._look_up(answers) if not found.ruling}.values())

    def judge(self, answers: Sequence[Answer], listener: Listener) -> list[Ruling | None]:
        """None for an answer that a budget or an outage left unasked."""
        with open_caller(self.workspace, self.model, self.settings.pacing, "judge", TOKENS_WITHOUT_REASONING) as caller:
            founds = self._look_up(answers, caller.stored)
            self._link(answers, founds)
            arrived = caller.replies([found.next_call for found in founds if not found.ruling], listener)
            rulings = [
                _ruling(arrived[found.keys[-1]], found.is_cut) if found.keys[-1] in arrived else found.ruling
                for found in founds
            ]
            self.stopped = caller.stopped if None in rulings else None
        return rulings

    def _look_up(self, answers: Sequence[Answer], stored: StoredCalls | None = None) -> list[_Found]:
        workspace, settings, founds = self.workspace, self.settings, []
        stored = stored or StoredCalls(workspace, workspace.verdicts, self.model, TOKENS_WITHOUT_REASONING)
        for answer in answers:
            request, is_cut = judge_request(*answer, settings.max_response_chars, settings.is_structured)
            messages = with_system_prompt(settings.config, request.messages)
            request = replace(request, messages=messages, seed=settings.config.seed)
            keys: list[str] = []
            ruling = None
            while reply := stored.get(key := stored.key(call := Call(request, request.json_schema, len(keys)))):
                keys.append(key)
                if (own := _ruling(reply, is_cut, from_cache=True)).judgement.status == "ok" and settings.is_resumed:
                    ruling = own
            founds.append(_Found(is_cut, keys if ruling else [*keys, key], ruling, call))
        return founds

    def _link(self, answers: Sequence[Answer], founds: Sequence[_Found]) -> None:
        """Written before any request, so that a verdict is tied to its answer however the command ends."""
        config, table, rows = self.settings.config, self.workspace.verdict_links, []
        for (task, text), found in zip(answers, founds, strict=True):
            link = {
                "task_id": task.id,
                "prompt_hash": hash_text(task.prompt),
                "spec_hash": hash_json(task.spec),
                "answer_hash": answer_hash("ok", text),
                "judge_provider": config.provider,
                "judge_model": config.model,
                "is_cut": found.is_cut,
            }
            rows += [link | {"key": hash_pair(key, hash_json(link)), "verdict_key": key} for key in found.keys]
        table.append(table.frame(rows).join(table.index(), on="key", how="anti"))


def _ruling(result: Reply | BaseException, is_cut: bool, from_cache: bool = False) -> Ruling:
    if not isinstance(result, Reply):
        return Ruling(Judgement("error", reasoning=str(result)), is_cut)
    judgement = read_verdict(reply_row("", result))
    is_cut_off = judgement.status != "ok" and result.finish_reason == "length"
    return Ruling(judgement, is_cut, result.content[:_SNIPPET_CHARS], from_cache, is_cut_off)
