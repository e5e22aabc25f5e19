"""`/quiz`: what's your play?"""
