export function patched(value: any, patch: Operation[]): any;
export type Operation = {
    op: "add" | "remove" | "replace" | "move";
    path: string;
    from?: string;
    value?: unknown;
};
