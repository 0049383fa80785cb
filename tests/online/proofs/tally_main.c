/* The studio's build of tally. Its arguments are its version, and a fault or `probe PORT STORE`. */
#include "io/file.h"
#include "tests/online/proofs/tally.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool can_reach_loopback(const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET};
    address.sin_port = htons((uint16_t)strtoul(port, NULL, 10));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    bool is_connected = connect(connection, (struct sockaddr *)&address, sizeof address) == 0;
    close(connection);
    return is_connected;
}

/* Tries the test's own server, that server's store, the test's folder and 256 MiB of memory. */
static int probe(const char *port, const char *store)
{
    playlog_error error;
    struct listing listing;
    directory_list(store, &listing, &error);
    void *volatile memory = malloc(256 << 20);
    (void)fprintf(stderr, "network %d, store %d, writing %d, memory %d\n", can_reach_loopback(port),
                  listing.names.count > 0,
                  file_replace("probed", span_of("x"), UNSYNCED, &error) == PLAYLOG_OK,
                  memory != NULL);
    free(memory);
    listing_free(&listing);
    return 0;
}

int main(int count, char **arguments)
{
    const char *fault = count > 2 ? arguments[2] : "";
    if (count == 5 && strcmp(fault, "probe") == 0) return probe(arguments[3], arguments[4]);
    playlog_options options = PLAYLOG_OPTIONS("tally");
    options.game_version = arguments[1];
    struct tally_game game = {.bonus = strcmp(fault, "changed") == 0};
    if (playlog_open(&options, &game.client, NULL) != PLAYLOG_OK) return 1;
    if (strcmp(fault, "crashes") == 0) _exit(70);
    if (strcmp(fault, "hangs") == 0) pause();

    const void *state = NULL;
    size_t size = 0;
    playlog_restore(game.client, &state, &size);
    while (strcmp(fault, "quits") != 0 && tally_frame(&game, 1))
        continue;
    if (strcmp(fault, "lingers") == 0) pause();
    playlog_close(game.client);
    return 0;
}
