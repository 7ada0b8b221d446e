from datetime import timedelta

from greenroom_chassis import store
from greenroom_chassis.clock import new_id, now
from greenroom_chassis.mongo import Mongo
from greenroom_chat.migrations import to_format_2


async def test_what_was_due_in_format_1_becomes_a_job_once(spare_servers):
    client, due = Mongo(spare_servers.mongo_url), now() + timedelta(hours=1)
    old = store.Store(client, new_id("chat"))
    await old.raw("writes").insert_many(
        [
            {"workspace": "ws", "id": "waiting", "due_at": due},
            {"workspace": "ws", "id": "paid", "due_at": None},
        ]
    )
    await old.raw("sweeps").insert_one({"workspace": "ws", "due_at": due})
    await old.raw("question_imports").insert_one({"workspace": "ws", "id": "part", "due": due})

    for _ in range(2):
        await to_format_2(old)

    jobs = await old.raw("jobs").find(hint="_id_").to_list(None)
    await client.close()
    assert {(job["kind"], job["workspace"], job["key"], job["due_at"]) for job in jobs} == {
        ("follow_up_write", "ws", "waiting", due),
        ("apply_retention", "ws", "", due),
        ("add_imported_questions", "ws", "part", due),
    }
