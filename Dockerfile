# docs/deployment.md says how to run it, and .dockerignore what goes into it.
FROM python:3.14-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --only-binary :all: --requirement requirements.txt
COPY . .
# The server cannot write here, so its code is compiled now.
RUN chmod -R a+rX . \
    && python -m compileall -q . \
    && useradd --uid 10001 --create-home chalkboard \
    && install -d -o chalkboard -m 700 /data

ENV CHALKBOARD_CONTAINER=1 \
    CHALKBOARD_DATABASE=sqlite:////data/classes.sqlite \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true \
    STREAMLIT_SERVER_PORT=8501
USER 10001
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "deploy/health.py"]
CMD ["python", "launch.py"]
