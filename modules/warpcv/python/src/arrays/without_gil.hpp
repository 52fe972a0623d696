// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <nanobind/nanobind.h>

#include <unistd.h>

namespace cv::warpcv::python {

/// Lets other Python threads run during its lifetime.
class WithoutGil {
public:
    WithoutGil() = default;
    ~WithoutGil() { takeGil(state_); }
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;

private:
    /// Before 3.14, an exiting Python unwinds a daemon thread that asks for the GIL. That would
    /// abort the process at the destructor above, so the thread sleeps instead, as it does in 3.14.
    [[gnu::noinline]] static void takeGil(PyThreadState* state)
    {
        struct SleepsIfUnwound {
            bool isUnwinding = true;

            ~SleepsIfUnwound()
            {
                while (isUnwinding) // NOLINT(bugprone-infinite-loop)
                    pause();
            }
        } guard;
        PyEval_RestoreThread(state);
        guard.isUnwinding = false;
    }

    PyThreadState* state_ = PyEval_SaveThread();
};

} // namespace cv::warpcv::python
