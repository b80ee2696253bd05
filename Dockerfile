FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/weekplate \
    && /opt/weekplate/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --create-home weekplate \
    && install --directory --owner weekplate --group weekplate --mode 700 /data
COPY --from=build /opt/weekplate /opt/weekplate
ENV PATH=/opt/weekplate/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    WEEKPLATE_DATA_DIR=/data
USER weekplate
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["weekplate", "serve", "--host", "0.0.0.0", "--port", "8000"]
