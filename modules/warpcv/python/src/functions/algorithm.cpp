// SPDX-License-Identifier: Apache-2.0
// The base class of filters and detectors. A cv2.FileStorage belongs to another copy of OpenCV, so
// settings pass to and from it one at a time.
#include "casters.hpp"
#include "functions/functions.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

FileStorage storageInMemory()
{
    return {".yml", FileStorage::WRITE | FileStorage::MEMORY};
}

FileStorage reopened(FileStorage& written)
{
    return {written.releaseAndGetString(), FileStorage::READ | FileStorage::MEMORY};
}

void writeSettings(const Algorithm& algorithm, const nb::any& storage, const std::string& name)
{
    FileStorage written = storageInMemory();
    algorithm.write(written);
    const FileStorage settings = reopened(written);
    if (!name.empty())
        storage.attr("startWriteStruct")(name, int{FileNode::MAP});
    for (const FileNode& entry : settings.root()) {
        const nb::object write = storage.attr("write");
        if (entry.isInt())
            write(entry.name(), static_cast<int>(entry));
        else if (entry.isReal())
            write(entry.name(), entry.real());
        else
            write(entry.name(), entry.string());
    }
    if (!name.empty())
        storage.attr("endWriteStruct")();
}

void readSettings(Algorithm& algorithm, const nb::any& node)
{
    const auto is = [](nb::handle of, const char* kind) { return nb::cast<bool>(of.attr(kind)()); };
    if (!is(node, "isMap"))
        return algorithm.read(FileNode());
    FileStorage written = storageInMemory();
    for (const nb::handle key : node.attr("keys")()) {
        const nb::object entry = node.attr("getNode")(key);
        const auto name = nb::cast<std::string>(key);
        if (is(entry, "isInt") || is(entry, "isReal"))
            written.write(name, nb::cast<double>(entry.attr("real")()));
        else
            written.write(name, nb::cast<std::string>(entry.attr("string")()));
    }
    algorithm.read(reopened(written).root());
}

} // namespace

void bindAlgorithm(nb::module_& module)
{
    nb::class_<Algorithm>(module, "Algorithm", "The base class of filters and detectors.")
        .def("clear", &Algorithm::clear)
        .def("empty", &Algorithm::empty)
        .def("getDefaultName", &Algorithm::getDefaultName)
        .def(
            "save",
            [](const Algorithm& self, const std::filesystem::path& file) { self.save(file); },
            "filename"_a, nb::sig("def save(self, filename: str | os.PathLike[str]) -> None"),
            "Writes the settings to a file.")
        .def("write", writeSettings, "fs"_a, "name"_a = "",
             "Writes the settings to a cv2.FileStorage.")
        .def("read", readSettings, "fn"_a, "Reads the settings from a cv2.FileNode.");
}

} // namespace cv::warpcv::python
