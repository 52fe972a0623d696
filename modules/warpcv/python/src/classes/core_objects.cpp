// SPDX-License-Identifier: Apache-2.0
#include "arrays/core_objects.hpp"

#include "classes/classes.hpp"

namespace cv::warpcv::python {
namespace {

// Neither is ever released.
nb::handle gpuMatType, streamType;

template <class Class>
Class* instanceOf(nb::handle type, nb::handle object)
{
    const bool matches =
        PyType_IsSubtype(Py_TYPE(object.ptr()), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
    return matches && nb::inst_ready(object) ? nb::inst_ptr<Class>(object) : nullptr;
}

} // namespace

void bindCoreClasses(nb::module_& module)
{
    module.attr("error") = nb::steal(
        PyErr_NewExceptionWithDoc("warpcv._native.error", "A bad argument, or a failure of CUDA.",
                                  PyExc_RuntimeError, nullptr));
    for (const auto bind : {bindStreams, bindGpuMat, bindHostMemory, bindDevices})
        bind(module);
    gpuMatType = nb::type<cuda::GpuMat>().inc_ref();
    streamType = nb::type<cuda::Stream>().inc_ref();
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
    return nb::cast(image, nb::rv_policy::copy);
}

nb::object objectOf(const cuda::Stream& stream)
{
    return nb::cast(stream, nb::rv_policy::copy);
}

} // namespace cv::warpcv::python
