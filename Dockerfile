FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv && python -m venv /opt/greenroom
WORKDIR /source
COPY . .
# Building the wheel builds the console and the widget into it, with a Node that it fetches for itself.
RUN uv pip install --no-cache --compile-bytecode --python /opt/greenroom --constraint requirements.lock .
# The embedding model goes into the image, so that a container downloads and writes nothing to start.
ARG GREENROOM_EMBEDDER=Xenova/all-MiniLM-L6-v2
RUN GREENROOM_CACHE_FOLDER=/opt/greenroom/cache /opt/greenroom/bin/python -m greenroom_cli.stack.embedder \
    && mkdir -p /opt/greenroom/cache && chmod -R a+rX /opt/greenroom/cache

FROM python:3.11-slim-bookworm
COPY --from=build /opt/greenroom /opt/greenroom
ARG GREENROOM_EMBEDDER=Xenova/all-MiniLM-L6-v2
ENV PATH=/opt/greenroom/bin:$PATH \
    HOME=/tmp \
    GREENROOM_CACHE_FOLDER=/opt/greenroom/cache \
    GREENROOM_EMBEDDER=$GREENROOM_EMBEDDER \
    GREENROOM_HOST=0.0.0.0
USER 10001:10001
WORKDIR /tmp
EXPOSE 8080
ENTRYPOINT ["greenroom"]
