// SPDX-License-Identifier: Apache-2.0
// Binds the classes that derive from Algorithm.
#pragma once

#include "define.hpp"

#include <string>

namespace cv::warpcv::python {

template <class Class, class Base = Algorithm>
nb::class_<Class, Base> classFor(nb::module_& module, const char* name)
{
    return nb::class_<Class, Base>(module, name, documentationOf(name));
}

/// Binds the getter and the setter of a field of the object's `param`.
template <class Type, class Params, class Value>
void defineField(Type& type, const std::string& name, Value Params::*field, const char* argument)
{
    using Class = typename Type::Type;
    using Given = std::conditional_t<std::is_same_v<Value, bool>, Flag, Value>;
    type.def(("get" + name).c_str(), [field](const Class& self) { return self.param.*field; });
    type.def(("set" + name).c_str(),
             [field](Class& self, Given value) { self.param.*field = value; }, nb::arg(argument));
}

/// cv2 has a static method under two names, such as ORB.create and ORB_create.
template <class Type>
class StaticMethods : public nb::handle {
public:
    StaticMethods(nb::module_& module, Type& type) : nb::handle(type), module_(module), type_(type)
    {
    }

    template <class... Arguments>
    void def(const char* name, const Arguments&... arguments)
    {
        type_.def_static(name, arguments...);
        const std::string owner = nb::str(type_.attr("__name__")).c_str();
        module_.def((owner + "_" + name).c_str(), arguments...);
    }

private:
    nb::module_& module_;
    Type& type_;
};

template <class Type, class Result, class... Parameter, class... Annotation>
void defineStatic(nb::module_& module, Type& type, const char* name,
                  Result (*function)(Parameter...), const Annotation&... annotations)
{
    StaticMethods<Type> scope(module, type);
    signature::add<Result, std::tuple<>, Parameter...>(scope, name, function, annotations...);
}

} // namespace cv::warpcv::python
