// SPDX-License-Identifier: Apache-2.0
/** @file
 * A scope that runs an unchanged chain of calls as a few kernels.
 */
#ifndef OPENCV_WARPCV_FUSION_HPP
#define OPENCV_WARPCV_FUSION_HPP

#include <opencv2/core/cvdef.h>

#include <memory>
#include <string>

namespace cv {
namespace warpcv {

namespace detail {
class Session;
}

/** While it exists, this thread's calls are recorded, and then run as a few fused kernels.
 *
 * Whatever the program can read has the same bits as without the scope. That includes what its own
 * kernels, copies and engines read, on any thread. A bad argument still throws at its own call.
 * Declare the scope before the chain's temporaries, so that they are released first and need never
 * be written. Scopes may nest.
 *
 * Another process, or a device that is not driven through CUDA, cannot be watched. Call flush()
 * before you tell one to read or overwrite an image.
 */
class CV_EXPORTS Fusion {
public:
    enum Flags {
        /** A promise that, between flushes, no thread uses CUDA except through WarpCV's functions,
         * GpuMat's members and Stream::waitForCompletion. CUPTI is then not needed, so this also
         * fuses under a profiler. Only calls on the default stream are recorded.
         */
        NO_FOREIGN_WORK = 1,

        /** Waits for each kernel to be compiled. Otherwise a chain's calls run one by one until its
         * kernel has been compiled in the background.
         */
        WAIT_FOR_COMPILER = 2
    };

    explicit Fusion(int flags = 0);

    /** Flushes. It throws if the work fails, unless another exception is unwinding the stack. */
    ~Fusion() noexcept(false);

    Fusion(const Fusion&) = delete;
    Fusion& operator=(const Fusion&) = delete;

    /** Launches what has been recorded, and waits for it if the calls themselves would have. */
    void flush();

    /** Says which calls were fused, and why each kernel ends where it does.
     *
     * It covers what has run since this thread's outermost scope began, so flush first.
     */
    std::string report() const;

private:
    std::shared_ptr<detail::Session> session_;
    int exceptions_;
};

} // namespace warpcv
} // namespace cv

#endif
