#include "io/net/http/trust.h"

static playlog_result read_bundle(const char *bundle, struct buffer *out, playlog_error *error)
{
    playlog_result result = file_read(bundle, BUNDLE_SIZE_MAX, out, error);
    if (result == PLAYLOG_NO_MEMORY) return result;
    if (result != PLAYLOG_OK)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION, "the CA bundle cannot be used: %s",
                    error->message);
    if (span_find(buffer_span(out), span_of("CERTIFICATE-----")) != SIZE_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                "the CA bundle %s holds no certificate in PEM form", bundle);
}

playlog_result trust_read(const struct configuration *configuration, struct trust **trust,
                          playlog_error *error)
{
    const char *path = configuration->ca_bundle;
    struct buffer bundle = {0};
    *trust = NULL;
    playlog_result result = path[0] ? read_bundle(path, &bundle, error) : PLAYLOG_OK;
    if (result == PLAYLOG_OK) result = trust_create(configuration, &bundle, trust, error);
    buffer_free(&bundle);
    return result;
}
