# The kinds of file that the desktop offers to Protoglass, once for all three platforms.
#   TEXT      any text editor can open it too
#   SHARED    unrelated programs use the extension, so we never become its default
#   PATTERN   a further file name pattern, where the desktop has those
function(protoglass_file_type name description mime)
    cmake_parse_arguments(PARSE_ARGV 3 type "TEXT;SHARED" PATTERN EXTENSIONS)
    set(file_types ${file_types} ${name} PARENT_SCOPE)
    set(${name}_DESCRIPTION "${description}" PARENT_SCOPE)
    set(${name}_MIME "${mime}" PARENT_SCOPE)
    foreach(key TEXT SHARED PATTERN EXTENSIONS)
        set(${name}_${key} "${type_${key}}" PARENT_SCOPE)
    endforeach()
endfunction()

protoglass_file_type(Binary "Protocol Buffers message" application/protobuf EXTENSIONS pb binpb)
protoglass_file_type(Text "Protocol Buffers text" text/x-protobuf-text TEXT
    EXTENSIONS pbtxt txtpb textproto prototxt)
protoglass_file_type(Descriptors "Protocol Buffers descriptor set" application/x-protobuf-descriptor-set
    EXTENSIONS protoset)
protoglass_file_type(MetaGraph "TensorFlow meta graph" application/x-tensorflow-metagraph SHARED
    EXTENSIONS meta)
protoglass_file_type(Records "TFRecord data" application/x-tfrecord EXTENSIONS tfrecord)
protoglass_file_type(Events "TensorBoard event log" application/x-tensorflow-events
    EXTENSIONS tfevents PATTERN "*.tfevents.*")
protoglass_file_type(Onnx "ONNX model" application/x-onnx EXTENSIONS onnx)
