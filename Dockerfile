# The service alone. docker-compose.yml runs it beside Neo4j.
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT=/opt/kgplatform
WORKDIR /source
# The dependencies first, so that a change to the code does not install PyTorch again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-default-groups --no-install-project
COPY README.md ./
COPY kgplatform kgplatform
RUN uv sync --locked --no-default-groups --no-editable

FROM python:3.12-slim
RUN useradd --create-home kgp && install -d -o kgp /data
COPY --from=build /opt/kgplatform /opt/kgplatform
# /data holds trained and downloaded models, and Numba's compiled code.
ENV PATH=/opt/kgplatform/bin:$PATH KGP_HOME=/data/home XDG_CACHE_HOME=/data/cache NUMBA_CACHE_DIR=/data/cache/numba
USER kgp
WORKDIR /home/kgp
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["kgp", "serve", "--host", "0.0.0.0", "--port", "8000"]
