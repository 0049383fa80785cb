/* Pictures from PNG files, the title's or the server's, and the faces of gamers. */
#ifndef GUIDE_VIEW_PICTURES_H
#define GUIDE_VIEW_PICTURES_H

#include "guide/view/stage.h"

/* Each is false, and draws nothing, if there is no such picture. Unless it is lit, it is grey. */

bool draw_catalog_picture(struct stage *stage, struct box box, struct span key, bool is_lit);
bool draw_served_picture(struct stage *stage, struct box box, uint32_t seat, struct span hash,
                         bool is_lit);

/* The gamer's picture, if the account in `seat` may see one, or else their portrait. */
void draw_face(struct stage *stage, struct box box, uint32_t seat, struct span gamertag);

/* The same for one who is, or was, signed in here. */
void draw_seat_face(struct stage *stage, struct box box, const struct seat *seat);

#endif
