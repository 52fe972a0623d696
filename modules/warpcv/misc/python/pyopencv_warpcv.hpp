// SPDX-License-Identifier: Apache-2.0
// The parts of cv2.warpcv that OpenCV's wrapper generator cannot write: aliases for vector types,
// and the handling of DLPack capsules.
#ifndef OPENCV_WARPCV_PYOPENCV_HPP
#define OPENCV_WARPCV_PYOPENCV_HPP

#include "opencv2/warpcv.hpp"

#include <Python.h>
#include <dlpack/dlpack.h>

// NOLINTBEGIN(readability-identifier-naming): the generator makes these names.
using vector_cuda_GpuMat = std::vector<cv::cuda::GpuMat>;
using vector_Ptr_cuda_GpuMat = std::vector<cv::Ptr<cv::cuda::GpuMat>>;
using vector_AffineWarp = std::vector<cv::warpcv::AffineWarp>;
using vector_BlobTransform = std::vector<cv::warpcv::BlobTransform>;
using vector_Detection = std::vector<cv::warpcv::Detection>;
using vector_Lighting = std::vector<cv::warpcv::Lighting>;
using vector_Noise = std::vector<cv::warpcv::Noise>;
using vector_vector_Detection = std::vector<std::vector<cv::warpcv::Detection>>;
// NOLINTEND(readability-identifier-naming)

namespace cv {
namespace warpcv {

// The generator cannot qualify this name: it drops "cv::" even from the end of "warpcv::".
namespace presets {
using warpcv::Image2BlobParams; // NOLINT(misc-unused-using-decls)
}

namespace capsules {

constexpr const char* kUnused = "dltensor";

inline void releaseIfUnused(PyObject* capsule)
{
    if (PyCapsule_IsValid(capsule, kUnused) == 0)
        return;
    auto* tensor = static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, kUnused));
    tensor->deleter(tensor);
}

inline PyObject* around(PyObject* /*module*/, PyObject* address)
{
    void* tensor = PyLong_AsVoidPtr(address);
    return tensor != nullptr ? PyCapsule_New(tensor, kUnused, releaseIfUnused) : nullptr;
}

/// Calls `importer(address)`, and unless that raises, marks the capsule as used.
inline PyObject* consume(PyObject* /*module*/, PyObject* arguments)
{
    PyObject* capsule = nullptr;
    PyObject* importer = nullptr;
    if (PyArg_ParseTuple(arguments, "OO", &capsule, &importer) == 0)
        return nullptr;
    void* tensor = PyCapsule_GetPointer(capsule, kUnused);
    PyObject* imported = tensor != nullptr
                             ? PyObject_CallFunction(importer, "N", PyLong_FromVoidPtr(tensor))
                             : nullptr;
    if (imported != nullptr)
        PyCapsule_SetName(capsule, "used_dltensor");
    return imported;
}

} // namespace capsules
} // namespace warpcv
} // namespace cv

#define PYOPENCV_EXTRA_METHODS_WARPCV                                                              \
    {"_capsuleAround", cv::warpcv::capsules::around, METH_O, nullptr},                             \
        {"_consumeCapsule", cv::warpcv::capsules::consume, METH_VARARGS, nullptr},

#endif
