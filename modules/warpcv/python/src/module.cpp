// SPDX-License-Identifier: Apache-2.0
// The extension module: its exception, its constants, and the list of its parts.
#include "arrays/tensor.hpp"
#include "arrays/without_gil.hpp"
#include "casters.hpp"
#include "documentation.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv.hpp"

#include <nanobind/stl/string.h>

namespace cv::warpcv::python {
namespace {

void raiseError(const std::exception_ptr& thrown, void* module)
{
    try {
        std::rethrow_exception(thrown);
    } catch (const Exception& exception) {
        // install() replaces the class with one that is also a cv2.error.
        const nb::object type = nb::handle(static_cast<PyObject*>(module)).attr("_raised");
        const nb::object error = type(exception.what());
        error.attr("code") = static_cast<int>(exception.code);
        error.attr("err") = exception.err;
        error.attr("func") = exception.func;
        error.attr("file") = exception.file;
        error.attr("line") = exception.line;
        error.attr("msg") = exception.msg;
        PyErr_SetObject(type.ptr(), error.ptr());
    }
}

void bindConstants(nb::module_& module)
{
    static const std::pair<const char*, int> constants[] = {
#include "constants.inc"
    };
    for (const auto& [name, value] : constants)
        module.attr(name) = value;
    module.def("_makeType", [](int depth, int channels) {
        return TypeCode::forPython(CV_MAKETYPE(depth, channels));
    });
}

void bindScratch(nb::module_& module)
{
    module.def("getScratchBytes", &getScratchBytes, documentationOf("getScratchBytes"));
    module.def("getCachedBytes", &getCachedBytes, documentationOf("getCachedBytes"));
    module.def(
        "releaseScratch",
        [] {
            {
                const WithoutGil othersMayRun;
                releaseScratch();
            }
            releaseFinished();
        },
        documentationOf("releaseScratch"));
}

void bindAll(nb::module_& module)
{
    // The caches of types and streams last as long as the process.
    nb::set_leak_warnings(false);
    const auto package = nb::cast<std::string>(module.attr("__package__"));
    Library::useAdapters(nb::module_::import_((package + "._libraries").c_str()));
    nb::register_exception_translator(raiseError, module.ptr());

    bindCoreClasses(module);
    for (const auto bind : {bindAlgorithm, bindArithmetic, bindReductions, bindFilters, bindWarping,
                            bindImgproc, bindDetectors, bindOpticalFlow, bindKeypointDetectors,
                            bindMatcher, bindStereo, bindSubtractors})
        bind(module);
    module.attr("_drop_in_names") = nb::tuple(module.attr("__dict__"));
    module.attr("_raised") = module.attr("error");

    for (const auto bind :
         {bindConstants, bindScratch, bindTensor, bindParameters, bindOutputRecords, bindPresets,
          bindFrames, bindCrops, bindDetections, bindBlobs, bindFrameBlobs, bindPostprocessing,
          bindDrawing, bindBatches, bindFusion, bindJpeg, bindKeypointFunctions})
        bind(module);
}

} // namespace
} // namespace cv::warpcv::python

NB_MODULE(_native, module) // NOLINT(performance-unnecessary-value-param)
{
    cv::warpcv::python::bindAll(module);
}
