# Untried. Run it with --restart unless-stopped --stop-timeout 30, for the reasons in docs/hosting.md.
FROM python:3.12-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir -c constraints.txt ".[postgres]" \
    && useradd --system snapfire \
    && install -d -o snapfire /var/lib/snapfire
USER snapfire
WORKDIR /var/lib/snapfire
ENV SNAPFIRE_DATABASE=/var/lib/snapfire/snapfire.db
VOLUME /var/lib/snapfire
ENTRYPOINT ["snapfire"]
