"""The chat service, put together."""

from greenroom_chassis.models import open_models
from greenroom_chassis.service import Service
from greenroom_chat.actions.toolbox import Toolboxes
from greenroom_chat.conversations.assembly import features
from greenroom_chat.default_model import DefaultModel
from greenroom_chat.doctor import Doctor
from greenroom_chat.history import QuestionHistory
from greenroom_chat.rehearsals import Rehearser
from greenroom_chat.replies.pipeline import Pipeline


async def wire(service: Service) -> None:
    models = open_models(service)
    pipeline = Pipeline(service, models)
    toolboxes = Toolboxes(service)
    service.mount(Rehearser(service, pipeline, toolboxes), Doctor(service, pipeline, models, toolboxes))
    service.mount(DefaultModel(service, pipeline.default_model))
    history = QuestionHistory(service)
    service.mount(history, *features(service, pipeline, history, toolboxes))
