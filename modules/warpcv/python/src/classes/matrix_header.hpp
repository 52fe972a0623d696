// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "casters.hpp"

namespace cv::warpcv::python {

/// Binds the members that GpuMat and HostMem have in common.
template <class Matrix>
void bindMatrixHeader(nb::class_<Matrix>& type)
{
    using namespace nb::literals;
    type.def(
            "create",
            [](Matrix& self, int rows, int cols, TypeCode code) { self.create(rows, cols, code); },
            "rows"_a, "cols"_a, "type"_a)
        .def(
            "create", [](Matrix& self, Size size, TypeCode code) { self.create(size, code); },
            "size"_a, "type"_a)
        .def("release", &Matrix::release)
        .def("swap", &Matrix::swap, "mat"_a)
        .def("reshape", &Matrix::reshape, "cn"_a, "rows"_a = 0)
        .def("isContinuous", &Matrix::isContinuous)
        .def("elemSize", &Matrix::elemSize)
        .def("elemSize1", &Matrix::elemSize1)
        .def("type", [](const Matrix& self) { return TypeCode::forPython(self.type()); })
        .def("depth", &Matrix::depth)
        .def("channels", &Matrix::channels)
        .def("step1", &Matrix::step1)
        .def("size", &Matrix::size, "Returns the width and the height.")
        .def("empty", &Matrix::empty)
        .def_ro("step", &Matrix::step, "The number of bytes from one row to the next.");
}

} // namespace cv::warpcv::python
