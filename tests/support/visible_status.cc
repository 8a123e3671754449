// Threads share absl::Status by counting references. Debian's Abseil does the counting down inside
// its library, where ThreadSanitizer can't see it and so takes each last release for a race. This
// puts the same step where it can.

#include "absl/base/config.h"
#include "absl/status/status.h"

#if defined(ABSL_HAVE_THREAD_SANITIZER) && ABSL_LTS_RELEASE_VERSION == 20220623
void absl::Status::UnrefNonInlined(uintptr_t rep) {
  if (auto* shared = RepToPointer(rep); shared->ref.fetch_sub(1) == 1) delete shared;
}
#endif
