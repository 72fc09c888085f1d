# One image for every service: `docker compose build`, from the repository's root.
FROM python:3.12-slim-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
RUN python -m venv /opt/stackproof
COPY . /source
ENV PIP_CONSTRAINT=/source/requirements.lock PIP_BUILD_CONSTRAINT=/source/requirements.lock
RUN /opt/stackproof/bin/pip install --no-cache-dir /source
# A failed compile falls back to Python without a word; a server should not.
RUN /opt/stackproof/bin/stackproof --version | grep compiled

FROM python:3.12-slim-trixie
RUN useradd --system --uid 10001 --no-create-home stackproof
COPY --from=build /opt/stackproof /opt/stackproof
ENV PATH=/opt/stackproof/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /tmp
CMD ["stackproof", "--help"]
