// SPDX-License-Identifier: Apache-2.0
// In cv2.warpcv, GpuMat, Stream and the exception are those of cv2, which has the same OpenCV.
#include "arrays/core_objects.hpp"

namespace cv::warpcv::python {
namespace {

/// The layout that OpenCV's wrapper generator gives the object of any class.
template <class Class>
struct Cv2Object {
    PyObject base;
    Ptr<Class> value;
};

// None of these is ever released.
nb::handle gpuMatType, streamType, wrapStreamInCv2;

template <class Class>
Class* instanceOf(nb::handle type, nb::handle object)
{
    if (PyType_IsSubtype(Py_TYPE(object.ptr()), reinterpret_cast<PyTypeObject*>(type.ptr())) == 0)
        return nullptr;
    return reinterpret_cast<Cv2Object<Class>*>(object.ptr())->value.get();
}

template <class Class>
nb::handle typeIn(nb::handle scope, const char* name)
{
    nb::object type = scope.attr(name);
    if (nb::cast<size_t>(type.attr("__basicsize__")) != sizeof(Cv2Object<Class>))
        throw nb::import_error("this cv2 lays out its objects in a way that WarpCV does not know");
    return type.release();
}

} // namespace

void bindCoreClasses(nb::module_& module)
{
    const nb::module_ cv2 = nb::module_::import_("cv2");
    const nb::object scope = cv2.attr("cuda");
    module.attr("error") = cv2.attr("error");
    module.attr("GpuMat") = gpuMatType = typeIn<cuda::GpuMat>(scope, "GpuMat");
    module.attr("Stream") = streamType = typeIn<cuda::Stream>(scope, "Stream");
    wrapStreamInCv2 = nb::getattr(scope, "wrapStream").release();
}

cuda::GpuMat* gpuMatIn(nb::handle object)
{
    return instanceOf<cuda::GpuMat>(gpuMatType, object);
}

cuda::Stream* streamIn(nb::handle object)
{
    return instanceOf<cuda::Stream>(streamType, object);
}

nb::object objectOf(const cuda::GpuMat& image)
{
    nb::object object = gpuMatType();
    *gpuMatIn(object) = image;
    return object;
}

nb::object objectOf(const cuda::Stream& stream)
{
    nb::object object = wrapStreamInCv2(0);
    *streamIn(object) = stream;
    return object;
}

} // namespace cv::warpcv::python
