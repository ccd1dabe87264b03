#pragma once

#include "proto/document/scan/item.h"

namespace pg {

/// A list of floats or doubles that is one packed run, and so lies in the file as an array does.
struct FloatRun {
    const FieldType* field = nullptr;
    Range whole; ///< With its tag and length.
    Span numbers;

    int width() const { return field->form == Form::Fixed32 ? 4 : 8; }
};

/// The long run of a binary message that has few other fields, as a tensor's may be. Quick at any size.
std::optional<FloatRun> longFloatRunIn(const Body& message);

} // namespace pg
