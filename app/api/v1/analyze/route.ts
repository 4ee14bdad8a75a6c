import { analysisEndpoint } from "@/app/_server/analysis-endpoint";
import { otherMethods } from "@/app/_server/other-methods";

export const POST = analysisEndpoint("analyze", (record) => record);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
