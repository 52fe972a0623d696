// SPDX-License-Identifier: Apache-2.0
// Binds a struct of plain values, which can then be printed, copied and pickled by its fields.
#pragma once

#include "casters.hpp"
#include "documentation.hpp"

#include <vector>

namespace cv::warpcv::python {

template <class Struct>
class Record : public nb::class_<Struct> {
public:
    Record(nb::module_& module, const char* name)
        : nb::class_<Struct>(module, name, documentationOf(name))
    {
        this->def("__getstate__", [](nb::handle self) { return valuesOf(self); });
        this->def("__setstate__", [](nb::pointer_and_handle<Struct> self,
                                     const nb::typed<nb::dict, nb::str, nb::any>& values) {
            construct(self, values);
        });
        this->def("__repr__", [name](nb::handle self) {
            nb::list fields;
            for (const auto& [key, value] : valuesOf(self))
                fields.append(nb::str("{}={!r}").format(key, value));
            return nb::str("{}({})").format(name, nb::str(", ").attr("join")(fields));
        });
    }

    template <class Value>
    Record& field(const char* name, Value Struct::*member)
    {
        using Given = std::conditional_t<std::is_same_v<Value, bool>, Flag, Value>;
        return property(
            name, [member](const Struct& self) { return self.*member; },
            [member](Struct& self, const Given& value) { self.*member = value; });
    }

    Record& field(const char* name, PerChannel Struct::*member)
    {
        return property(
            name, [member](const Struct& self) -> Scalar { return self.*member; },
            [member](Struct& self, const Channels& value) {
                self.*member = value.over(self.*member);
            });
    }

    /// `elementsOf` returns a Mat that refers to the member's elements.
    Record& matrix(const char* name, Mat (*elementsOf)(Struct&))
    {
        return property(name, elementsOf, [elementsOf, name](Struct& self, const Mat& value) {
            const Mat elements = elementsOf(self);
            if (value.size() != elements.size() || value.channels() != 1)
                fail(Error::StsBadSize,
                     cv::format("%s must be a %dx%d matrix", name, elements.rows, elements.cols));
            value.convertTo(elements, elements.depth());
        });
    }

    /// Adds a constructor that takes any of the fields by name.
    void constructible()
    {
        this->def(
            "__init__",
            [](nb::pointer_and_handle<Struct> self, const nb::kwargs& values) {
                construct(self, values);
            },
            nb::sig("def __init__(self, **fields: typing.Any) -> None"));
    }

private:
    static void construct(nb::pointer_and_handle<Struct> self, const nb::dict& values)
    {
        new (self.p) Struct();
        nb::inst_mark_ready(self.h);
        for (const auto& [key, value] : values)
            nb::setattr(self.h, key, value);
    }

    template <class Getter, class Setter>
    Record& property(const char* name, Getter getter, Setter setter)
    {
        names.push_back(name);
        this->def_prop_rw(name, getter, setter, documentationOf(*this, name));
        return *this;
    }

    static nb::typed<nb::dict, nb::str, nb::any> valuesOf(nb::handle self)
    {
        nb::dict values;
        for (const char* name : names)
            values[name] = self.attr(name);
        return values;
    }

    static inline std::vector<const char*> names;
};

} // namespace cv::warpcv::python
