// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/fusion.hpp"

#include "runtime/fusion/session.hpp"

#include <exception>

namespace cv::warpcv {

using detail::Caller;

Fusion::Fusion(int flags)
    : session_(detail::Session::ofThisThread()), exceptions_(std::uncaught_exceptions())
{
    if ((flags & ~(NO_FOREIGN_WORK | WAIT_FOR_COMPILER)) != 0)
        Caller("warpcv::Fusion")
            .fail(Error::StsBadFlag,
                  cv::format("flags is %d; it must be a combination of Fusion::Flags", flags));
    session_->open(this, flags);
}

// NOLINTNEXTLINE(bugprone-exception-escape): work that fails must not pass for done.
Fusion::~Fusion() noexcept(false)
{
    try {
        session_->close(Caller("warpcv::Fusion"), this);
    } catch (const Exception&) {
        if (std::uncaught_exceptions() <= exceptions_)
            throw;
    }
}

void Fusion::flush()
{
    session_->flush(Caller("warpcv::Fusion::flush"));
}

std::string Fusion::report() const
{
    return session_->report();
}

} // namespace cv::warpcv
