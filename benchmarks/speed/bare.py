"""The least that a reply takes: one search and two model calls in one process, with nothing stored."""

import json

import openai

from benchmarks.data import Article, Question
from benchmarks.knowledge_base import embedder_for_benchmark, indexed, look_up
from greenroom_chat.check.groundedness import INSTRUCTIONS
from greenroom_chat.replies.prompt import instructions_for, moves_in
from greenroom_contracts.config.configurations import Profile
from greenroom_knowledge.search.index import SearchIndex


class BareScript:
    def __init__(self, model_url: str) -> None:
        self._client = openai.AsyncOpenAI(base_url=model_url, api_key="none")
        self._embedder = embedder_for_benchmark(None)
        self._index = SearchIndex()

    async def learn(self, articles: list[Article]) -> None:
        self._index = SearchIndex().updated(await indexed(articles, self._embedder))

    async def reply(self, text: str) -> None:
        found = await look_up(self._index, Question(id="", question=text, article_ids=[]), self._embedder)
        passages = [
            {"number": at, "title": each.title, "text": each.text} for at, each in enumerate(found, 1)
        ]
        asked = {"passages": passages, "customer_message": text, "reply_language": "the customer's own"}
        step = json.loads(await self._ask(instructions_for(Profile(), moves_in(asked)), asked))
        sources = [found[number - 1].text for number in step.get("passages", [])]
        await self._ask(INSTRUCTIONS, {"question": text, "sources": sources, "reply": step.get("text", "")})

    async def _ask(self, instructions: str, prompt_input: object) -> str:
        completion = await self._client.chat.completions.create(
            model="stand-in",
            messages=[
                {"role": "system", "content": instructions},
                {"role": "user", "content": json.dumps(prompt_input)},
            ],
        )
        return completion.choices[0].message.content or ""
