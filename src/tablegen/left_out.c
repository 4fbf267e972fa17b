// Stands for the TableGen reader in a build with SPRY_TABLEGEN=OFF.
#include "tablegen/table.h"

IntrinsicFile intrinsic_file_read(Arena *arena, const TdInput *input, IntrinsicFilter *filter,
                                  void *user) {
    (void)filter, (void)user;
    host_fail(arena->host, &(Place){.file = input->name},
              "this build of Spry cannot load intrinsics from TableGen" NOTE
              "it was built with the CMake option SPRY_TABLEGEN=OFF");
}

// A filter calls these, and so nothing does here.
TdLocation td_record_location(const TdRecord *record) {
    (void)record;
    return 0;
}

void td_warn(TdReader *reader, TdLocation at, const char *format, ...) {
    (void)reader, (void)at, (void)format;
}
