# The context is a folder that holds the compiled app.
FROM scratch
COPY app /
USER 65532
ENTRYPOINT ["/app"]
