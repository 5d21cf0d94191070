ARG BASE=python:3.13-slim-bookworm

FROM ${BASE} AS build
# Only for a build with no network: see scripts/check-image.
ARG PIP_NO_INDEX=0
ARG PIP_FIND_LINKS
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements/ requirements/
RUN python3 -m venv /opt/build \
 && python3 -m venv --without-pip /opt/referee \
 && /opt/build/bin/pip install --require-hashes -r requirements/build.txt \
 && /opt/build/bin/pip --python /opt/referee install --require-hashes --only-binary :all: -r requirements/run.txt
COPY pyproject.toml README.md openapi.yaml ./
COPY solver/ solver/
COPY service/ service/
RUN /opt/build/bin/pip wheel --no-deps --no-build-isolation --wheel-dir /dist . \
 && /opt/build/bin/pip --python /opt/referee install --no-deps /dist/*.whl

FROM build AS build-full
ARG PIP_NO_INDEX=0
ARG PIP_FIND_LINKS
RUN /opt/build/bin/pip --python /opt/referee install --require-hashes --only-binary :all: -r requirements/full.txt

FROM ${BASE} AS runtime
ENV PATH=/opt/referee/bin:$PATH PYTHONDONTWRITEBYTECODE=1 RUMMY_BIND=0.0.0.0:8000
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["rummy-referee"]
CMD ["serve"]

# With `screen`, Parquet and `--dask`.
FROM runtime AS full
COPY --from=build-full /opt/referee /opt/referee

FROM runtime
COPY --from=build /opt/referee /opt/referee
