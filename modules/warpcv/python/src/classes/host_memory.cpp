// SPDX-License-Identifier: Apache-2.0
// Page-locked memory on the host.
#include "classes/classes.hpp"
#include "classes/matrix_header.hpp"
#include "opencv2/warpcv/core.hpp"

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

HostMem::AllocType allocTypeOf(int number)
{
    return static_cast<HostMem::AllocType>(number);
}

nb::any arrayOver(const HostMem& memory)
{
    if (memory.empty())
        return nb::borrow<nb::any>(nb::none());
    return nb::borrow<nb::any>(
        Library::helper("host_array_at")(reinterpret_cast<uintptr_t>(memory.data),
                                         tupleOf(Shape::ofImage(memory.size(), memory.channels())),
                                         memory.depth(), nb::cast(memory, nb::rv_policy::copy)));
}

/// The arrays that are registered, by address. Their memory must not be freed until they are not.
nb::dict registeredArrays()
{
    static const nb::handle arrays = nb::dict().release();
    return nb::borrow<nb::dict>(arrays);
}

Mat memoryOf(nb::handle array)
{
    const HostArray host(array);
    if (!host.object.is(array) || host.array.bytes() > INT_MAX)
        throw nb::value_error("only a contiguous NumPy array of under 2 GiB can be page-locked");
    return {1, static_cast<int>(host.array.bytes()), CV_8U, host.array.data};
}

nb::int_ addressOf(const Mat& memory)
{
    return nb::int_(reinterpret_cast<uintptr_t>(memory.data));
}

} // namespace

void bindHostMemory(nb::module_& module)
{
    const auto kind = "alloc_type"_a = int{HostMem::PAGE_LOCKED};
    nb::class_<HostMem> type(module, "HostMem", "An image in page-locked memory on the host.");
    type.def(
            "__init__", [](HostMem* self, int how) { new (self) HostMem(allocTypeOf(how)); }, kind)
        .def(
            "__init__",
            [](HostMem* self, int rows, int cols, TypeCode code, int how) {
                new (self) HostMem(rows, cols, code, allocTypeOf(how));
            },
            "rows"_a, "cols"_a, "type"_a, kind)
        .def(
            "__init__",
            [](HostMem* self, Size size, TypeCode code, int how) {
                new (self) HostMem(size, code, allocTypeOf(how));
            },
            "size"_a, "type"_a, kind)
        .def(
            "__init__",
            [](HostMem* self, const Mat& array, int how) {
                new (self) HostMem(array, allocTypeOf(how));
            },
            "arr"_a, kind)
        .def("clone", &HostMem::clone)
        .def("createMatHeader", arrayOver, "Returns a NumPy array that shares the memory.");
    bindMatrixHeader(type);
    module.attr("HostMem_PAGE_LOCKED") = int{HostMem::PAGE_LOCKED};
    module.attr("HostMem_SHARED") = int{HostMem::SHARED};
    module.attr("HostMem_WRITE_COMBINED") = int{HostMem::WRITE_COMBINED};

    module.def(
        "registerPageLocked",
        [](const nb::any& array) {
            Mat memory = memoryOf(array);
            registerPageLocked(memory);
            registeredArrays()[addressOf(memory)] = array;
        },
        "m"_a, "Page-locks a NumPy array, and keeps it alive until unregisterPageLocked.");
    module.def(
        "unregisterPageLocked",
        [](const nb::any& array) {
            Mat memory = memoryOf(array);
            unregisterPageLocked(memory);
            registeredArrays().attr("pop")(addressOf(memory), nb::none());
        },
        "m"_a, "Undoes registerPageLocked.");
}

} // namespace cv::warpcv::python
