/* What the operator of a server with proofs does. */
#ifndef TESTS_ONLINE_PROOFS_OPERATOR_H
#define TESTS_ONLINE_PROOFS_OPERATOR_H

#include "tests/service/support/server.h"

/* AddressSanitizer reserves terabytes of addresses. */
#ifdef __SANITIZE_ADDRESS__
#define AMPLE_MEMORY "2000000000"
#else
#define AMPLE_MEMORY "4096"
#endif

/* Runs `playlog prove` on this command. */
#define PROVE_WORDS(...) \
    WORDS("prove", "--store", DATABASE, "--json", "--memory", AMPLE_MEMORY, __VA_ARGS__)
#define prove_with(...) json_of(span_of(run_tool_for_output(PROVE_WORDS(__VA_ARGS__))))

/* Runs it on Glowfly's real build, with no window. */
#define prove_glowfly()                                                       \
    prove_with("--", "env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", \
               "SDL_RENDER_DRIVER=software", GLOWFLY_PATH, "--fast")

/* Returns the audit of a board. */
#define audit_of(board) json_of(span_of(server_tool("audit", "--board", board, "--json")))

/* Counts the recordings that the server has ever got. */
uint32_t count_recordings(void);

#endif
