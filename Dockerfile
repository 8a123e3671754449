FROM debian:bookworm-slim AS build
WORKDIR /src
COPY scripts/bootstrap scripts/
RUN scripts/bootstrap build
COPY . .
RUN scripts/build release && strip build/release/bin/*

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends libgrpc++1.51 libsqlite3-0 libpq5 libicu72 \
      libedit2 libspdlog1.10 libprometheus-cpp-pull1.0 ca-certificates curl \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home tictactoe \
 && install -d -o tictactoe -g tictactoe /data
COPY --from=build /src/build/release/bin/ /usr/local/bin/
COPY packaging/tictactoe-health-check /usr/local/bin/
USER 10001
WORKDIR /data
VOLUME /data
ENV TICTACTOE_LISTEN=0.0.0.0:50051
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=5s CMD ["tictactoe-health-check"]
ENTRYPOINT ["tictactoe-server"]
