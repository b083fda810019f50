# The context is a folder that holds the compiled workload. The base has /app, for its load.
FROM localhost/app:test
COPY workload /
ENTRYPOINT ["/workload"]
