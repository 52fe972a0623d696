// SPDX-License-Identifier: Apache-2.0
// Fusion, as a context manager.
#include "opencv2/warpcv/fusion.hpp"

#include "arrays/without_gil.hpp"
#include "casters.hpp"
#include "documentation.hpp"
#include "functions/functions.hpp"

#include <nanobind/stl/string.h>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

/// The scope lasts for a `with` block, and its report for as long as the object does.
class FusionBlock {
public:
    explicit FusionBlock(int flags) : flags_(flags) {}
    FusionBlock(const FusionBlock&) = delete;
    FusionBlock& operator=(const FusionBlock&) = delete;

    ~FusionBlock()
    {
        try {
            delete scope_;
        } catch (const Exception&) {
            // The block was never left, so there is nobody to tell.
        }
    }

    FusionBlock& enter()
    {
        if (scope_ != nullptr)
            fail(Error::StsError, "this Fusion is open already; nest another one");
        scope_ = new Fusion(flags_);
        return *this;
    }

    void flush()
    {
        const WithoutGil othersMayRun;
        if (scope_ != nullptr)
            scope_->flush();
    }

    void exit()
    {
        try {
            flush();
        } catch (const Exception&) {
            delete std::exchange(scope_, nullptr);
            throw;
        }
        lastReport_ = report();
        delete std::exchange(scope_, nullptr);
    }

    std::string report() const
    {
        if (scope_ == nullptr && lastReport_.empty())
            fail(Error::StsError, "this Fusion has not been opened; use it in a `with` statement");
        return scope_ != nullptr ? scope_->report() : lastReport_;
    }

private:
    int flags_;
    Fusion* scope_ = nullptr; ///< Its destructor can throw, which a smart pointer does not allow.
    std::string lastReport_;
};

} // namespace

void bindFusion(nb::module_& module)
{
    nb::class_<FusionBlock> fusion(module, "Fusion", documentationOf("Fusion"));
    fusion.def(nb::init<int>(), "flags"_a = 0)
        .def("__enter__", &FusionBlock::enter, nb::rv_policy::reference)
        .def(
            "__exit__", [](FusionBlock& self, const nb::args& /*exception*/) { self.exit(); },
            nb::sig("def __exit__(self, *exception: object) -> None"))
        .def("flush", &FusionBlock::flush, documentationOf("Fusion.flush"))
        .def("report", &FusionBlock::report, documentationOf("Fusion.report"));
    fusion.attr("NO_FOREIGN_WORK") = int{Fusion::NO_FOREIGN_WORK};
    fusion.attr("WAIT_FOR_COMPILER") = int{Fusion::WAIT_FOR_COMPILER};
}

} // namespace cv::warpcv::python
