import { TextInput } from "@mantine/core";
import type { TextInputProps } from "@mantine/core";

const MIN_LENGTH = 10;

export function PasswordField({ isNew, ...props }: TextInputProps & { isNew?: boolean }) {
  return (
    <TextInput
      type="password"
      name="password"
      required
      autoComplete={isNew ? "new-password" : "current-password"}
      minLength={isNew ? MIN_LENGTH : undefined}
      {...props}
    />
  );
}
