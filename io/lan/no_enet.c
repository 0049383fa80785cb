/* This takes the place of enet/ in a build without SystemLink. */
#include "io/lan/link.h"

playlog_result lan_link_open(lan_title title, struct voice_link *voice, struct lan_link **opened,
                             playlog_error *error)
{
    (void)title;
    (void)voice;
    *opened = NULL;
    return fail(error, PLAYLOG_NOT_AVAILABLE,
                "this build of playlog has none; build it with ENet and -Dlan=enabled");
}
