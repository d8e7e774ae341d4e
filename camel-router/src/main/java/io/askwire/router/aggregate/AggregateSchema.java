package io.askwire.router.aggregate;

import org.infinispan.protostream.GeneratedSchema;
import org.infinispan.protostream.annotations.ProtoSchema;
import org.infinispan.protostream.annotations.ProtoSyntax;

/** Infinispan can bound a cache by bytes only if it holds its values in binary form. */
@ProtoSchema(
    includeClasses = {Aggregate.class, Question.class},
    schemaPackageName = "askwire",
    className = "GeneratedAggregateSchema",
    syntax = ProtoSyntax.PROTO3,
    service = false)
interface AggregateSchema extends GeneratedSchema {}
