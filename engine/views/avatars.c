#include "engine/session/remote.h"
#include "engine/views/views.h"

#include <stdlib.h>

playlog_found_avatar *view_avatar(const struct kept_avatar *kept, uint32_t portrait,
                                  struct span gamertag)
{
    playlog_found_avatar *found = malloc(sizeof *found);
    if (!found) return NULL;
    struct avatar shown = avatar_shown(kept, portrait, gamertag);
    memcpy(&found->avatar, &shown, sizeof shown);
    description_encode(&kept->description, found->description.bytes);
    return found;
}

playlog_found_avatar *view_remote_avatar(const struct session *session, uint32_t seat)
{
    struct kept_avatar kept = {0};
    struct event row;
    struct decoder rows = remote_rows(session, seat, CALL_FIND_AVATAR);
    if (decoder_next(&rows, &row)) kept_avatar_fold(&kept, &row);
    return view_avatar(&kept, 0, span_of(""));
}
