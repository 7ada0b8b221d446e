from greenroom_chassis.mongo import connect
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_contracts.config.draft import ChangeProfile
from greenroom_contracts.config.workspaces import GetServing


async def test_a_configuration_that_was_stored_with_other_fields_keeps_its_id(greenroom, shop):
    await shop.write(returns="You can return shoes within 30 days.")
    await shop.publish()
    stored_id = (await shop.ask(GetServing())).configuration
    client = connect(greenroom.settings.mongo_url)
    await client.greenroom_config.configurations.update_many(
        {"workspace": shop.workspace}, {"$set": {"configuration.profile.name": "As an older release had it"}}
    )
    await client.close()
    await shop.ask(ChangeProfile(tone="formal"))

    assert (await shop.ask(GetConfiguration(id=stored_id))).id == stored_id
    assert (await shop.publish()).status == "published"
