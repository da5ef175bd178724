# The web app and the `clew` command. docker-compose.yml puts a Neo4j beside it.
FROM python:3.12-slim

RUN useradd --create-home --uid 1000 clew \
    && install -d -o clew -g clew /data /input

COPY . /tmp/source
RUN pip install --no-cache-dir /tmp/source && rm -r /tmp/source

# Compiled kernels go on the volume too, so that a new container finds them.
ENV CLEW_HOME=/data/home CLEW_CACHE=/data/cache NUMBA_CACHE_DIR=/data/cache/kernels PYTHONUNBUFFERED=1
USER clew
WORKDIR /input
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
# On this address the app asks for a token: CLEW_TOKEN, or else the one that it prints.
CMD ["clew", "serve", "--host", "0.0.0.0", "--port", "8000"]
