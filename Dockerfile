# Debian, since the file-lock library has no build for Alpine's musl.
FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
# Packing installs the dependencies and builds.
RUN npm pack --loglevel=error \
  && npm install --global --prefix /opt/icebox --ignore-scripts --no-audit --no-fund ./icebox-tracker-*.tgz

FROM node:24-bookworm-slim
COPY --from=build /opt/icebox /opt/icebox
RUN install -d -o node -g node -m 700 /data
ENV PATH=/opt/icebox/bin:$PATH \
  PORT=3000 \
  ICEBOX_HOST=0.0.0.0 \
  ICEBOX_DATA=/data \
  ICEBOX_RUN_JOBS=0
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=2m --timeout=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/v1/health`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["icebox"]
CMD ["serve"]
