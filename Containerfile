FROM docker.io/library/python:3.13-slim
COPY . /src
RUN python -m pip install --no-cache-dir --constraint /src/requirements.lock /src \
    && useradd --uid 10001 boompje \
    && install -d -o boompje -m 700 /data
USER 10001
ENV BOOMPJE_DATABASE_URL=sqlite:////data/boompje.db
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/health')"]
CMD ["boompje", "serve", "--host", "0.0.0.0"]
