upload_sources = files('reading.c', 'report_list.c')
