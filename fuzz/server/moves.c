/* Every operation, with arguments that are mostly valid. */
#include "fuzz/server/world.h"

#define TARGET "'gamertag':'$g'"
#define MATCH "'session':'$s'"
#define GROUP "'participants':[$p]"
#define PROPERTIES "'properties':[null,null,null,null,null,null,null,null]"
#define SETTINGS "'maxGamers':4,'privateSlots':$b,'allowHostMigration':$f," PROPERTIES
#define ENTRY(key) "'entries':[{'userId':'$u','key':'" key "','mode':0,'rating':$r,'columns':{}}]"

/* clang-format off */
const struct move moves[] = {
    {"auth.login", 2, RECORDS, validate_sign_in, "'username':'$n','password':'" PASSWORD "'"},
    {"auth.refresh", 2, RECORDS, validate_sign_in, "'refreshToken':'$R'"},
    {"auth.logout", 1, RECORDS, validate_sign_out, ""},
    {"auth.ping", 2, READS, validate_blocks, "'voice':$f"},
    {"hello", 1, READS, NULL, ""},
    {"gamer.lookup", 1, READS, validate_profile, TARGET},
    {"profile.get", 2, READS, validate_profile, TARGET},
    {"profile.setGamerZone", 1, RECORDS, NULL, "'gamerZone':'pro'"},
    {"profile.gameDefaults", 1, READS, NULL, ""},
    {"profile.setGameDefaults", 1, RECORDS, NULL, "'gameDefaults':{'autoAim':$f}"},
    {"privacy.block", 1, RECORDS, validate_block, TARGET},
    {"privacy.unblock", 5, RECORDS, validate_unblock, TARGET},
    {"privacy.list", 1, READS, validate_blocks, ""},
    {"friends.add", 8, RECORDS, validate_befriend, TARGET},
    {"friends.accept", 5, RECORDS, validate_accept_friend, TARGET},
    {"friends.remove", 1, RECORDS, validate_unfriend, TARGET},
    {"friends.list", 4, READS, validate_friends, ""},
    {"presence.set", 1, SETS, NULL, "'mode':$r,'text':'" PRIVATE_MARK " $b'"},
    {"presence.status", 1, SETS, NULL, "'status':'away'"},
    {"messages.send", 4, RECORDS, validate_send, "'gamertags':['$g'],'text':'" PRIVATE_MARK " $#'"},
    {"messages.list", 4, READS, validate_inbox, "'start':0,'limit':32"},
    {"messages.read", 2, RECORDS, validate_read_message, "'message':'$m'"},
    {"messages.delete", 2, RECORDS, validate_delete_message, "'message':'$m'"},
    {"reviews.submit", 1, RECORDS, NULL, TARGET ",'rating':'prefer'"},
    {"achievements.list", 3, READS, validate_awards, ""},
    {"achievements.award", 3, RECORDS, validate_award, "'key':'feat-$a'"},
    {"assets.read", 1, READS, NULL, "'hash':'" ASSET_HASH "','offset':$a,'length':9"},
    {"leaderboards.list", 1, READS, NULL, ""},
    {"leaderboards.definition", 1, READS, NULL, "'key':'$k','mode':0"},
    {"leaderboards.read", 6, READS, validate_page, "'key':'$k','mode':0,'start':0,'size':9"},
    {"leaderboards.game.begin", 10, RECORDS, validate_begin, "'kind':'local'," GROUP},
    {"leaderboards.game.commit", 12, RECORDS, validate_commit, "'gameplay':'$e'," ENTRY("$k")},
    {"leaderboards.game.commit", 6, RECORDS, validate_report,
     "'gameplay':'$e','arbitration':{" MATCH ",'revision':$v}," ENTRY("duel")},
    {"leaderboards.game.abort", 1, RECORDS, validate_abort, "'gameplay':'$e'"},
    {"avatars.get", 1, READS, NULL, "'userIds':['$u']"},
    {"avatars.set", 1, REFUSED, NULL, "'description':''"},
    {"playlog.setAvatar", 1, REFUSED, NULL, "'flatAvatar':'','stamp':1"},
    {"avatars.catalog", 1, REFUSED, NULL, ""},
    {"avatars.catalogPack", 1, REFUSED, NULL, "'version':3"},
    {"sessions.create", 2, RECORDS, validate_enter,
     "'kind':'player','allowJoinInProgress':true," SETTINGS "," GROUP},
    {"sessions.create", 3, RECORDS, validate_enter,
     "'kind':'ranked','allowJoinInProgress':false," SETTINGS "," GROUP},
    {"sessions.find", 2, READS, validate_find,
     "'kind':'player','localCount':1,'start':0,'limit':9," PROPERTIES},
    {"sessions.join", 4, RECORDS, validate_enter, MATCH "," GROUP},
    {"sessions.joinInvited", 5, RECORDS, validate_enter, "'session':'$S','invite':'$i'," GROUP},
    {"sessions.get", 3, READS, validate_match, MATCH},
    {"sessions.touch", 4, READS, validate_touch, MATCH},
    {"sessions.update", 5, RECORDS, validate_match,
     MATCH ",'revision':$v,'state':'$l','allowJoinInProgress':false," SETTINGS},
    {"sessions.leave", 4, RECORDS, validate_leave, MATCH},
    {"sessions.remove", 4, RECORDS, validate_eject, MATCH ",'machine':'$M'"},
    {"sessions.addMembers", 1, RECORDS, validate_add_member, MATCH ",'participants':['$o']"},
    {"sessions.relayTicket", 3, RECORDS, validate_ticket, MATCH "," GROUP},
    {"invites.send", 8, RECORDS, validate_invitation, MATCH "," TARGET},
    {"invites.list", 1, READS, validate_invitations, "'start':0,'limit':9"},
    {"invites.get", 1, READS, validate_invitation, "'invite':'$i'"},
    {"invites.accept", 8, RECORDS, validate_invitation, "'invite':'$i'"},
    {"invites.dismiss", 1, RECORDS, validate_invitation, "'invite':'$i'"},
    {"invites.joinFriend", 3, RECORDS, validate_invitation, TARGET},
    {"parties.get", 2, READS, validate_party, ""},
    {"parties.invite", 4, RECORDS, validate_party_invite, TARGET},
    {"parties.accept", 4, RECORDS, validate_party_accept, "'party':'$P'"},
    {"parties.decline", 1, RECORDS, validate_party_decline, "'party':'$P'"},
    {"parties.leave", 1, RECORDS, validate_party_leave, ""},
    {NULL, 0, READS, NULL, NULL},
};
/* clang-format on */

_Static_assert(COUNT_OF(moves) <= MOVES_MAX, "the coverage has a row for each");
