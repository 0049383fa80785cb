#include "replay/output/remarks.h"

#include "replay/output/output.h"

void show_remarks(const char *heading, const char *member, const struct remarks *remarks)
{
    if (remarks_count(remarks) > 0) print_line(NOTABLE, "%s", heading);
    begin_array(member);
    for (uint32_t i = 0; i < remarks_count(remarks); i++) {
        print_line(PLAIN, "  %s", remarks_get(remarks, i, PLAYLOG_OK).message);
        begin_object(NULL);
        emit(string, "message", names_item(&remarks->texts, i));
        begin_array("keys");
        struct reader keys = reader_of(buffer_span(&remarks->subjects.items[i]));
        while (keys.left > 0) {
            struct span key = get_span(&keys);
            emit(string, NULL, key);
        }
        end_array();
        end_object();
    }
    end_array();
}
