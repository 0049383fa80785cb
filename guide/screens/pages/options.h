/* The pages that are a list of options: settings, game defaults, the portrait, game content. */
#ifndef GUIDE_SCREENS_PAGES_OPTIONS_H
#define GUIDE_SCREENS_PAGES_OPTIONS_H

#include "guide/phrases.h"
#include "guide/screens/system.h"

enum option_kind {
    OPTION_LINK,           /* to the page `subject` */
    OPTION_SWITCH,         /* the setting `subject`, as for the next three */
    OPTION_INVERSE_SWITCH, /* on while the setting is off */
    OPTION_CHOICE,         /* Its values are the phrases that follow its label. */
    OPTION_COLOR,
    OPTION_PART, /* of the portrait */
    OPTION_SHUFFLE,
    OPTION_WISH,
    OPTION_ACCOUNT, /* a choice that the server keeps, by the playlog_social_action `subject` */
};

struct option {
    enum phrase label;
    enum option_kind kind;
    uint32_t subject;
};

extern const struct page_rules options_rules;

/* There are as many as the page's extent has rows. */
const struct option *options_of(struct owner owner, enum page_id page);

/* The number of the value that an OPTION_ACCOUNT has. */
uint32_t options_account_value(struct owner owner, playlog_social_action act);

#endif
